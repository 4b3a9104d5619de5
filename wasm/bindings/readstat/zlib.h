// All that ReadStat's reader needs of zlib. parse.cpp hands the call to JavaScript, which has an inflater already.
#pragma once

typedef unsigned long uLongf;
enum { Z_OK = 0 };

int uncompress(unsigned char* target, uLongf* targetSize, const unsigned char* source, unsigned long sourceSize);
