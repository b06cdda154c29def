"""A project folder: tables that are edited form by form, with texts and surveys beside them."""
