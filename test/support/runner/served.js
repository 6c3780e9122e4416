import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';

/**
 * Serves what a test has put under /served/. PUT sets a file. POST adds a chunk to one that is being
 * streamed, and an empty POST ends it. A file whose text is "503" gets that status, and one whose text
 * is "hang" no answer until a DELETE.
 */
export function served() {
  const files = new Map();
  const hung = [];
  return async (context, next) => {
    const { method, path } = context;
    if (!path.startsWith('/served/')) return next();
    context.set('cache-control', 'no-store');
    if (method === 'DELETE') {
      for (const response of hung.splice(0)) response.writeHead(503).end();
      return void (context.status = 204);
    }
    if (method === 'GET') {
      if (!files.has(path)) return void (context.status = 404);
      context.type = path.split('.').at(-1);
      const file = files.get(path);
      if (typeof file === 'string' && !/^(503|hang)$/.test(file)) return void (context.body = file);
      // Past the dev server, which would let a failure be cached, and wait for the whole of a stream.
      context.respond = false;
      if (file === '503') return void context.res.writeHead(503).end();
      if (file === 'hang') return void hung.push(context.res);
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
