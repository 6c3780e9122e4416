import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';

/**
 * Serves what a test has put under /served/. PUT sets a file. POST adds a chunk to one that is being
 * streamed, and an empty POST ends it.
 */
export function served() {
  const files = new Map();
  return async (context, next) => {
    const { method, path } = context;
    if (!path.startsWith('/served/')) return next();
    context.set('cache-control', 'no-store');
    if (method === 'GET') {
      if (!files.has(path)) return void (context.status = 404);
      context.type = path.split('.').at(-1);
      const file = files.get(path);
      if (typeof file === 'string') return void (context.body = file);
      // Past the dev server, which would wait for the whole body.
      context.respond = false;
      context.status = 200;
      return void file.pipe(context.res);
    }
    const body = await text(context.req);
    if (method === 'PUT') files.set(path, body);
    else {
      if (!files.has(path)) files.set(path, new PassThrough());
      if (body) files.get(path).write(body);
      else files.get(path).end();
    }
    context.status = 204;
  };
}
