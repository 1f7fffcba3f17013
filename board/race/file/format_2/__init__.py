"""The records of race format 2. They import no rule, and change only with its version.

Every key is required. The limits are those of the format, and no rule of play.
"""
