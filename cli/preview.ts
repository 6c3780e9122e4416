import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import send from 'send';
import { PAGE_START } from '../components/embed/decode-page.js';
import { escapeHtml, fill, packageFile, UsageError, warn } from './common.js';
import { filesIn, realFolder, realPathIn } from './files.js';
import { limitsPassed, portalNamed, PORTALS, type PortalFacts } from './portals.js';
import { readPage } from './read-page.js';

const DEFAULT_PORT = 4780;
const OWN = "'self' blob: data:";
/** What each portal that blocks outside requests lets a game do. */
const POLICIES: Readonly<Record<string, string>> = {
  poki: `default-src ${OWN} 'unsafe-inline' 'unsafe-eval'`,
  youtube: [
    "default-src 'none'",
    "script-src 'self' blob: 'unsafe-inline' 'unsafe-eval'",
    "style-src 'self' 'unsafe-inline'",
    `img-src ${OWN}; font-src 'self' data:; media-src 'self' blob:; connect-src ${OWN}; worker-src 'self' blob:`,
    "base-uri 'self'",
    'sandbox allow-pointer-lock allow-same-origin allow-scripts',
  ].join('; '),
};

export async function preview(written: string, options: { portal?: string; port?: string }): Promise<void> {
  const portal = portalNamed(options.portal);
  const port = Number(options.port ?? DEFAULT_PORT);
  if (!/^\d+$/.test(options.port ?? '0') || port > 65_535)
    throw new UsageError('--port takes a number up to 65535.');
  const folder = realFolder(written);
  const files = filesIn(folder, warn);
  if (!files.some(({ name }) => name === 'index.html'))
    throw new UsageError(`${written} has no index.html. Give the folder of the build, such as dist.`);
  const broken = limitsPassed(portal, files);
  broken.forEach(warn);

  const server = createServer((request, response) => {
    try {
      answer(request, response, { folder, portal, broken });
    } catch (error) {
      // A malformed address, or a file that went as it was being read.
      response.writeHead(error instanceof URIError ? 400 : 404).end();
    }
  });
  await listen(server, port).catch(async (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EADDRINUSE') throw error;
    if (options.port) throw new UsageError(`Port ${port} is in use. Choose another, or leave --port out.`);
    await listen(server, 0);
  });
  console.log(
    `${written} is in a stand-in for ${portal.title} at http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
  );
  console.log('Stop it with Ctrl+C.');
}

const listen = (server: Server, port: number): Promise<unknown> =>
  once(server.listen(port, '127.0.0.1'), 'listening');

interface Site {
  readonly folder: string;
  readonly portal: PortalFacts;
  /** The rules that the files break. */
  readonly broken: readonly string[];
}

function answer(
  request: IncomingMessage,
  response: ServerResponse,
  { folder, portal, broken }: Site,
): unknown {
  const text = (status: number, type: string, body: string): unknown =>
    response.writeHead(status, { 'content-type': `${type}; charset=utf-8` }).end(body);
  // Another site could otherwise point a name of its own at this machine, and read the game.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? ''))
    return text(403, 'text/plain', 'Forbidden');
  const path = decodeURIComponent(new URL(request.url ?? '', 'http://localhost').pathname);
  response.setHeader('cache-control', 'no-store');

  if (path === '/') {
    const values = {
      title: escapeHtml(portal.title),
      name: portal.name,
      broken: escapeHtml(JSON.stringify(broken)),
    };
    return text(
      200,
      'text/html',
      fill(readFileSync(packageFile('dist/cli/pages/preview.html'), 'utf8'), values),
    );
  }
  if (path === '/stand-in/blank.js') return text(200, 'text/javascript', '');
  const [, module] = /^\/stand-in\/([\w-]+\.js)$/.exec(path) ?? [];
  if (module)
    return text(200, 'text/javascript', readFileSync(packageFile(`dist/cli/stand-in/${module}`), 'utf8'));

  const name = path.startsWith('/play/') && path.slice('/play/'.length).replace(/(^|\/)$/, '$&index.html');
  const file = name && realPathIn(folder, join(folder, name));
  if (!file || !statSync(file).isFile()) return text(404, 'text/plain', 'Not found');
  const policy = POLICIES[portal.name];
  if (policy) response.setHeader('content-security-policy', policy);
  if (name === 'index.html') return text(200, 'text/html', withStandIn(readPage(file), portal));
  // With no charset, so that an old page is read in its own.
  const asItIs = (): unknown =>
    response.setHeader('content-type', String(response.getHeader('content-type')).replace(/;.*/, ''));
  return send(request, encodeURI(file), { dotfiles: 'allow', cacheControl: false })
    .on('stream', asItIs)
    .pipe(response);
}

/** Puts the stand-in before the page's first script, and takes out every real SDK, which is never asked for. */
function withStandIn(html: string, { script }: PortalFacts): string {
  const page = html.replace(/<!--.*?-->/gs, '');
  const start = `<script>parent.standIn?.install(window, ${!script || page.includes(script.slice('https:'.length))})</script>`;
  return PORTALS.reduce(
    (text, portal) =>
      portal.script
        ? text.replace(
            new RegExp(`(https:)?${portal.script.slice('https:'.length)}`, 'g'),
            '/stand-in/blank.js',
          )
        : text,
    html.replace(PAGE_START, (doctype) => doctype + start),
  );
}
