import { BulkheadFullError, CallError, CircuitOpenError, UpstreamUnreachableError } from '@muruna/core';

/** An error as the server sent it. `message`, `detail` and `where` can quote values. */
export interface ServerError extends Error {
  readonly code: string;
  readonly severity: string;
  readonly detail?: string | undefined;
  readonly hint?: string | undefined;
  readonly where?: string | undefined;
  readonly schema?: string | undefined;
  readonly position?: string | undefined;
  readonly routine?: string | undefined;
  readonly table?: string | undefined;
  readonly column?: string | undefined;
  readonly constraint?: string | undefined;
}

/** SQLSTATE classes whose messages never quote a value: constraints, transaction states and conflicts. */
const QUOTES_NO_VALUE = /^(?:23|25|40)/;

/** Classes whose messages quote only names, though `nextval` can take one from a value. Not syntax errors, which quote SQL. */
const QUOTES_NAMES = /^(?:42(?!601)|55)/;

/** Where the server checks privileges, which it does only for objects that exist. */
const PRIVILEGE_CHECK = 'aclcheck_error';

/** The session is over: a shutdown, a crash, or too long a silence. */
const SESSION_ENDED = /^(?:57P|25P0[34])/;

/** No resources, stopped by the server, failed I/O, damaged data, or a primary that has become a replica. */
const SERVER_TROUBLE = /^(?:08(?!P01)|53|57|58|XX00[12]|25006)/;

const CONFLICTS = new Set(['40001', '40P01']);

export const IN_FAILED_TRANSACTION = '25P02';

function isSafe({ code, where, position, routine }: ServerError): boolean {
  // A function can raise any code with any text, and its error has a `where`. So has the error for an unreadable value.
  if (where !== undefined) return false;
  // With a position, the name stands in the statement's own text.
  return (
    QUOTES_NO_VALUE.test(code) || (QUOTES_NAMES.test(code) && (position !== undefined || routine === PRIVILEGE_CHECK))
  );
}

/** The rest of pg's fields. Some quote values, so they are inherited getters, which logs and JSON leave out. */
const HIDDEN_FIELDS =
  'severity detail hint position internalPosition internalQuery where schema dataType file line routine'.split(' ');

const prototypes = new WeakMap<object, object>();

/** A copy of `QueryError`'s prototype that inherits from pg's, so that `instanceof pg.DatabaseError` holds without loading pg. */
function prototypeFor(original: ServerError): object {
  const ofPg: object = Object.getPrototypeOf(original);
  let prototype = prototypes.get(ofPg);
  if (prototype !== undefined) return prototype;
  prototype = Object.create(ofPg, Object.getOwnPropertyDescriptors(QueryError.prototype)) as object;
  for (const field of HIDDEN_FIELDS) {
    Object.defineProperty(prototype, field, {
      get(this: Partial<QueryError>): unknown {
        return Reflect.get(this.original ?? {}, field);
      },
      set(this: object, value: unknown): void {
        Object.defineProperty(this, field, { value, writable: true, configurable: true });
      },
    });
  }
  prototypes.set(ofPg, prototype);
  return prototype;
}

/** PostgreSQL worked, and refused a statement. It is a `pg.DatabaseError` too. */
export class QueryError extends Error {
  override name = 'QueryError';
  /** The SQLSTATE, such as `23505` for a duplicate. */
  readonly code: string;
  readonly table: string | undefined;
  readonly column: string | undefined;
  readonly constraint: string | undefined;
  /** It can quote values, so it is left out of logs and JSON. So are `hint` and `where`. */
  declare readonly detail: string | undefined;
  declare readonly hint: string | undefined;
  declare readonly where: string | undefined;
  declare readonly schema: string | undefined;
  /** Set if a write may have taken effect all the same, such as a call by the transaction's function. */
  declare mayHaveApplied?: boolean;
  // Private, so that logging or serialising the error cannot spill a value.
  readonly #original: ServerError;

  constructor(dependency: string, original: ServerError) {
    super(
      `${dependency} refused a statement (SQLSTATE ${original.code})${isSafe(original) ? `: ${original.message}` : ''}`,
    );
    this.code = original.code;
    this.table = original.table;
    this.column = original.column;
    this.constraint = original.constraint;
    this.#original = original;
    Object.setPrototypeOf(this, prototypeFor(original));
  }

  static override [Symbol.hasInstance](value: unknown): boolean {
    return #original in Object(value);
  }

  /** pg's own error, which can quote values. */
  get original(): ServerError {
    // A copy of the error, such as a test runner makes, has no private field.
    return #original in this ? this.#original : (undefined as never);
  }
}

/** A serialisation failure, a deadlock or a migration: the same transaction may work next time. */
export function isConflict(error: unknown): boolean {
  return error instanceof QueryError && (CONFLICTS.has(error.code) || isStaleStatement(error));
}

/** A named statement that pg prepared on this connection no longer fits its table, or is gone. pg never prepares it again. */
export function isStaleStatement({ code, original }: QueryError): boolean {
  return (code === '0A000' && original.routine === 'RevalidateCachedQuery') || code === '26000';
}

/** The server, or PgBouncer, grants no more connections. */
export function isServerFull(error: unknown): boolean {
  return isServerError(error) && (error.code === '53300' || error.message.startsWith('no more connections allowed'));
}

/** The pool's `connectionTimeoutMillis` passed while the application held every connection. */
export function isPoolBusy(error: unknown): boolean {
  return (error as Error | undefined)?.message === 'timeout exceeded when trying to connect';
}

export type Entry = (...args: never[]) => unknown;

const hasCallerStack = new WeakSet<Error>();

/** An error is made where the answer arrives. This gives it the stack of the code that is now calling `entry`. */
export function withCallerStack<T>(dependency: string, entry: Entry, result: Promise<T>): Promise<T> {
  const caller = { stack: '' };
  Error.captureStackTrace(caller, entry);
  return result.catch((error: unknown) => {
    // Rejections come in floods, and have no stack.
    const isRejection = error instanceof CircuitOpenError || error instanceof BulkheadFullError;
    const isOurs = error instanceof QueryError || (error instanceof CallError && error.dependency === dependency);
    if (isOurs && !isRejection && !hasCallerStack.has(error)) {
      hasCallerStack.add(error);
      error.stack = String(caller.stack).replace(/.*/, () => `${error.name}: ${error.message}`);
    }
    throw error;
  });
}

function isServerError(error: unknown): error is ServerError {
  return !(error instanceof QueryError) && typeof (error as Partial<ServerError> | undefined)?.severity === 'string';
}

/** It has no `cause`, since the network's and the server's messages name the host, the user and the database. */
export function connectionError(dependency: string, error: unknown): UpstreamUnreachableError {
  const { code, message } = error as Partial<ServerError>;
  return new UpstreamUnreachableError(dependency, isServerError(error) ? `SQLSTATE ${code}` : String(code ?? message));
}

/** A `QueryError` for a refusal and a `CallError` for an outage. What pg throws for a value it cannot send is kept. */
export function statementError(dependency: string, error: Error): Error {
  if (!isServerError(error)) return error.message === 'Query read timeout' ? connectionError(dependency, error) : error;
  const { code, severity, routine } = error;
  // PgBouncer reports its own troubles as 08P01, which from the server means a wrong number of values.
  const isFromPooler = code === '08P01' && routine === undefined;
  if (severity === 'FATAL' || SESSION_ENDED.test(code) || isFromPooler) return connectionError(dependency, error);
  if (!SERVER_TROUBLE.test(code)) return new QueryError(dependency, error);
  return new CallError('UPSTREAM_STATUS', dependency, `${dependency} could not run a statement (SQLSTATE ${code})`);
}
