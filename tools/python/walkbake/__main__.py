from _walkbake_command import main

main()
