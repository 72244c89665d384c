#!/usr/bin/env python
from hitblow_site.command import main

if __name__ == "__main__":
    main()
