"""The picker's fields: those that all kinds share, and a module of mixins for each kind."""
