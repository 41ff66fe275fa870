package picture

import (
	"bytes"
	"encoding/binary"
)

// orientation is what must be done to a picture's pixels to set it upright, in this order.
type orientation struct{ transpose, flipX, flipY bool }

var upright orientation

// orientations are by their number in Exif.
var orientations = map[uint16]orientation{
	2: {flipX: true},
	3: {flipX: true, flipY: true},
	4: {flipY: true},
	5: {transpose: true},
	6: {transpose: true, flipX: true},
	7: {transpose: true, flipX: true, flipY: true},
	8: {transpose: true, flipY: true},
}

// readOrientation finds the orientation in an Exif block. With none, or a damaged one, it is upright.
func readOrientation(exif []byte) orientation {
	const headerSize, entrySize, orientationTag = 8, 12, 0x112
	tiff := bytes.TrimPrefix(exif, exifPrefix)
	if len(tiff) < headerSize {
		return upright
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := skip(tiff, uint64(order.Uint32(tiff[4:])))
	if len(directory) < 2 {
		return upright
	}
	for n, entries := order.Uint16(directory), directory[2:]; n > 0 && len(entries) >= entrySize; n, entries = n-1, entries[entrySize:] {
		if order.Uint16(entries) == orientationTag {
			return orientations[order.Uint16(entries[8:])]
		}
	}
	return upright
}

// pngExif returns a PNG from its Exif block on, or nil. A chunk is a length, a name, a body and a checksum.
func pngExif(data []byte) []byte {
	for rest := skip(data, 8); len(rest) >= 8; rest = skip(rest, 12+uint64(binary.BigEndian.Uint32(rest))) {
		if string(rest[4:8]) == "eXIf" {
			return rest[8:]
		}
	}
	return nil
}

// webpExif returns a WebP from its Exif block on, or nil. A chunk is a name, a length and a body, padded to even.
func webpExif(data []byte) []byte {
	for rest := skip(data, 12); len(rest) >= 8; rest = skip(rest, 8+(uint64(binary.LittleEndian.Uint32(rest[4:]))+1)&^1) {
		if string(rest[:4]) == "EXIF" {
			return rest[8:]
		}
	}
	return nil
}

// skip returns what follows the first n bytes, which a file may claim and not have.
func skip(data []byte, n uint64) []byte { return data[min(n, uint64(len(data))):] }
