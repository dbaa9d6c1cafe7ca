// seedrandom's own types cover only its main entry, which loads all seven generators and Node's crypto.
declare module 'seedrandom/lib/tychei.js' {
  import type { tychei } from 'seedrandom';

  const create: typeof tychei;
  export default create;
}
