"""Starting the server: upgrading the database, the web servers and the background process."""
