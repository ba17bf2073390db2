import sys

from penmark.cli.main import main

sys.exit(main())
