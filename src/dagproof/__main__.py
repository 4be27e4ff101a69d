from dagproof.ui.cli import main

main()
