import { fileURLToPath } from 'node:url';

/** The built page, to be served as static files. `src` and `dist` are siblings, so both find it. */
export const consoleDirectory: string = fileURLToPath(new URL('../dist/public', import.meta.url));
