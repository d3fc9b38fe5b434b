"""Flask, with Flask-Login and Flask-JWT-Extended."""
