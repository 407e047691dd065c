from castdice.cli import main

main()
