"""Run folders in; tables, plots and one web page out."""
