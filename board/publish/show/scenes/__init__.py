"""The clips of the show, each made of takes and graphics."""
