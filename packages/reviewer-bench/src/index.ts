export { javascriptMutants } from './mutants/javascript.js';
export { applyMutant, type Mutant } from './mutants/mutant.js';
export { pythonMutants, type PythonOptions } from './mutants/python.js';
