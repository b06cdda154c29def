"""The formats that forms are kept in. `catalogue.py` lists their readers."""
