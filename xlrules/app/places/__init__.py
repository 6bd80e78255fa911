"""A module for each place of the app. Each exports its routes as `place`, and is found by being here."""
