"""Lists, cards and menus that several panels and the board share."""
