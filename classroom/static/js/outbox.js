export function startOutbox() {}
