#!/usr/bin/env node
import { cli } from './load.js';

await cli.kubectlCompletion();
