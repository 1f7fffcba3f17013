"""Every screen but that of a race. None imports another: they meet through `ScreenRoutes`."""
