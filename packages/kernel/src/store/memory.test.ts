import { describeStore } from './conformance/index.ts';
import { memoryStore } from './memory.ts';

describeStore('the memory store', memoryStore);
