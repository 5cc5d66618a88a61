// Imported before the modules that make patterns, since V8 reads a setting as each is made.
import { tuneV8 } from './tuning.js';

tuneV8();
