import type { Request, Response } from 'express';

/** From V8 13, in Node.js 24, such objects share their hidden classes, which are quicker than dictionaries. */
const ARE_CLASSES_SHARED = Number.parseInt(process.versions.v8, 10) >= 13;

/**
 * Express changes the prototype of every request and response. After that, V8 gives the object a hidden class of its
 * own for each property added, so every later access misses its cache, in Express and Node.js as much as here.
 * Deleting a property turns the object into a dictionary, and those do share a class. Nothing that a program can see
 * changes but the order of the keys.
 */
export function useDictionaryLayout(req: Request, res: Response): void {
  if (ARE_CLASSES_SHARED) return;
  // These two are chosen because their values are known, and so need no slow read. Where another layer has made one
  // read-only, `Reflect` leaves it alone, and an assignment would throw.
  if (Reflect.deleteProperty(req, 'res')) Reflect.set(req, 'res', res);
  if (Reflect.deleteProperty(res, 'req')) Reflect.set(res, 'req', req);
}
