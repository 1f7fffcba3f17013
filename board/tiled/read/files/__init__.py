"""From bytes to trees and pictures: a map's own file, and those that it refers to."""
