"""The application round every screen: its window, loop, dialogs and settings."""
