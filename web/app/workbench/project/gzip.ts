export const gzip = (content: Blob): Promise<Blob> =>
  new Response(content.stream().pipeThrough(new CompressionStream("gzip"))).blob();
