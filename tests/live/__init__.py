"""Tests that install things on the machine that runs them. `.ci/run` names them, and a plain pytest leaves them out."""
