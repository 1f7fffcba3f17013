"""Pictures of cars and drivers, for the board and for every panel that shows one."""
