/* This header stands in for conio.h and the other headers that only compilers for Windows have. It
 * has what students use from them, which is to clear the window and to keep it open. */
#ifndef NQ_WINDOWS_H
#define NQ_WINDOWS_H

#include <stdio.h>
#include <stdlib.h>

#define getch() getchar()
#define _getch() getchar()
#define getche() getchar()
#define clrscr() ((void)0)
#define Sleep(milliseconds) ((void)0)
#define SetConsoleCP(page) ((void)0)
#define SetConsoleOutputCP(page) ((void)0)

#endif
