export function old(a) { if (a) if (a) if (a) if (a) if (a) go(); }
