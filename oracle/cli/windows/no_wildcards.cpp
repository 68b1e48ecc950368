// Some builds of MinGW would expand `--filter *` to the files of the current folder.
extern "C" {
int _dowildcard = 0;
}
