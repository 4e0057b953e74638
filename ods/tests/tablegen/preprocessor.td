#define LOUD
#ifdef LOUD
def Yes; /* a /* nested */ comment */
#ifndef LOUD
def No;
#else
def Inner { string text = "// not a comment"; }
#endif
#else
this is never read
#endif
