"""First stage: a text file or a workbook becomes rows of cells."""
