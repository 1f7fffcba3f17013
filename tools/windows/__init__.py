"""Makes the Windows installer and the portable zip, and tries them."""
