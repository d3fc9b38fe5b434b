/** What browsers have, and neither Node nor its imitations of a page do. */
export const BROWSER_ONLY =
  /^((Shared)?Worker|OffscreenCanvas|Audio(Context)?|(Audio|Video)(En|De)coder|Media(Recorder|Stream)|Image(Data|Bitmap)|createImageBitmap|indexedDB|(Intersection|Resize)Observer|Notification|FontFace|Path2D)$/;
