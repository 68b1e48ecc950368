// A reference that draws random numbers must draw the same ones each time, and a port must be able to as well.

const MODULUS = 2 ** 31 - 1;

/** Starts `Math.random` anew as the generator MINSTD with the seed 1. Each product is exact in a double. */
export function seedRandom() {
  let state = 1;
  Math.random = () => (state = (state * 48271) % MODULUS) / MODULUS;
}
