"""From centre lines to cells, corners and gates."""
