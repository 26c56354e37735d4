export { justBash } from './just-bash.ts';
