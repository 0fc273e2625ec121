// pg's own types where they are installed, and `any` elsewhere. Only a doc comment survives into the declarations.
// biome-ignore-all lint/suspicious/noTsIgnore: the import fails only for users who have no pg.

/** @ts-ignore */
export type Pool = import('pg').Pool;

/** @ts-ignore */
export type PoolClient = import('pg').PoolClient;

// biome-ignore lint/suspicious/noExplicitAny: as in pg, a row is untyped unless the caller types it.
export type AnyRow = Record<string, any>;

/** @ts-ignore */
export type QueryResult<Row extends AnyRow = AnyRow> = import('pg').QueryResult<Row>;

/** A statement as `pool.query` takes it. */
export interface QueryConfig {
  readonly text: string;
  readonly values?: readonly unknown[] | undefined;
  /** Prepares the statement once on each connection. */
  readonly name?: string | undefined;
  readonly rowMode?: 'array' | undefined;
  /** pg's type parsers, for this statement alone. */
  readonly types?: object | undefined;
}
