import { setFlagsFromString } from 'node:v8';

/** Keeps the heap near what is in use. It sets no limit, so a large job still gets its memory. */
export function tuneHeap(): void {
  // On a large machine, V8 lets the heap grow fourfold before it collects.
  setFlagsFromString('--heap-growing-percent=30');
  // After one slow moment, it takes requests for long-lived and puts all later ones in old space.
  setFlagsFromString('--no-allocation-site-pretenuring');
}
