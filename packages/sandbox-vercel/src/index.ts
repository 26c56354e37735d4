export { openRemote } from './remote/session.ts';
export { type VercelConfig, type VercelOptions, vercel } from './vercel.ts';
