/** Muruna's own. A bundled application has no manifest to read it from, so a test keeps the two equal. */
export const VERSION = '0.3.0';
