declare module 'gifenc' {
  interface FrameOptions {
    first: boolean;
    palette: number[][];
    /** In milliseconds. */
    delay: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }

  export function GIFEncoder(options: { auto: boolean }): {
    writeHeader(): void;
    writeFrame(indexes: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytes(): Uint8Array;
    reset(): void;
  };

  export function nearestColorIndex(palette: number[][], color: number[]): number;
}
