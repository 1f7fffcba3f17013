"""From drawn lines to centre lines that have room for their roads."""
