// What Tiled's own declarations for 1.8 leave out.
declare const __filename: string;
declare const FileInfo: FileInfo;
