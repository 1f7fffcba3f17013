"""All that a GM can do, with no window: the window and the commands are front ends to it."""
