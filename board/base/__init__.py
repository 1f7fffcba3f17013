"""What every layer uses: records, messages, files and language."""
