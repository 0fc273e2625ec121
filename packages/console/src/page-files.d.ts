// build.mjs writes this module. The page is code, not files, so it survives a bundler and needs no disk.

/** `{assets}` stands for the way from the page to its assets. */
export declare const html: string;

/** By their path under `/console/assets`. */
export declare const assets: ReadonlyMap<string, string>;
