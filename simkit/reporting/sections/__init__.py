"""The sections, tables and findings that several reports share."""
