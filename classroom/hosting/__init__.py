"""What every process needs of its host: environment, logs, connections, storage, error pages."""
