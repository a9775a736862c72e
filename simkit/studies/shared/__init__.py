"""What studies are built from. It knows no study by name."""
