import { writeFileSync } from 'node:fs';
import { reference } from './reference.js';

writeFileSync('docs/elements.md', reference());
