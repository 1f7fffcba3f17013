"""What lies over the board: the tower, cards, labels, the podium and the chart."""
